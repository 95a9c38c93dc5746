#include "bake/remote_baker.hpp"

#include "audio/accents.hpp"
#include "bake/wire.hpp"
#include "formats/file.hpp"

namespace gestura::impl {
namespace {

/// Many rows have the same one of these, and a worker keeps it.
bool isShared(OptionId column) { return column == "character" || column == "mapping" || column == "packs"; }

Order orderOf(const Job& job, bool withShared) {
  Order order{job.cells};
  for (const auto& [name, input] : job.inputs) {
    Order::Attachment& attachment = order.attachments.emplace_back(Order::Attachment{name, input->digest});
    if (isShared(name.first) && !withShared) continue;
    for (const std::filesystem::path& file : input->files) {
      std::error_code unreadable;
      if (&file != &input->files.front() && !std::filesystem::is_regular_file(file, unreadable)) continue;
      const std::u8string path = file.generic_u8string();
      attachment.files.emplace_back(std::string(path.begin(), path.end()), readFile(file));
    }
  }
  return order;
}

/// False if the worker lacks something.
bool isDone(WireReader& answer) {
  const auto reply = answer.next<Reply>();
  if (reply == Reply::Failed) throw Error(answer.next<std::string>());
  return reply == Reply::Done;
}

}  // namespace

std::optional<BakeResult> RemoteBaker::send(const Job& job, bool withShared) const {
  const std::string bytes = dispatch_(WireWriter()(engine_, Request::Bake, orderOf(job, withShared)).take());
  WireReader answer(bytes);
  if (!isDone(answer) && !withShared) return std::nullopt;
  auto result = answer.next<BakeResult>();
  if (result.files.size() != job.cells.outputs().size()) throw Error("a worker answered another order");
  return result;
}

BakeResult RemoteBaker::bake(const Job& job) {
  // At first every worker lacks everything. Those that wait here mostly find, when they ask again, that
  // another's delivery has served.
  const std::uint64_t repertoire = job.repertoireKey();
  while (true) {
    if (std::optional<BakeResult> result = send(job, false)) return std::move(*result);
    std::unique_lock lock(mutex_);
    if (deliveries_[repertoire] < mostDeliveries_) {
      ++deliveries_[repertoire];
      break;
    }
    delivered_.wait(lock);
  }
  const auto finish = [repertoire](RemoteBaker* remote) {
    const std::lock_guard lock(remote->mutex_);
    --remote->deliveries_[repertoire];
    remote->delivered_.notify_all();
  };
  const std::unique_ptr<RemoteBaker, decltype(finish)> delivery(this, finish);
  return *send(job, true);
}

Utterance RemoteBaker::speak(std::string_view text) const {
  const std::string bytes = dispatch_(WireWriter()(engine_, Request::Speak, std::string(text)).take());
  WireReader answer(bytes);
  isDone(answer);
  Utterance utterance;
  Prosody heard;
  Audio audio;
  answer(utterance.duration, utterance.words, utterance.visemes, heard, audio.rate, audio.samples);
  if (!heard.empty()) giveProsody(std::move(heard), utterance);
  if (audio.rate > 0) utterance.audio = std::make_shared<const Audio>(std::move(audio));
  return utterance;
}

}  // namespace gestura::impl
