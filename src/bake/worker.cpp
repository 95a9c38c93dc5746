#include <fmt/core.h>

#include "bake/baker.hpp"
#include "bake/wire.hpp"
#include "formats/file.hpp"
#include "formats/temporary_folder.hpp"
#include "gestura/bake.hpp"

namespace gestura {
namespace impl {
namespace {
namespace fs = std::filesystem;

/// The order left out a character or a pack that is not loaded.
struct Lacking {};

/// A temporary folder in which the sender's files lie under their own absolute paths.
class UnpackedFiles {
 public:
  explicit UnpackedFiles(const Order& order) : order_(order) {}

  fs::path unpack(const InputName& name) {
    const auto attachment = std::ranges::find(order_.attachments, name, &Order::Attachment::name);
    if (attachment == order_.attachments.end() || attachment->files.empty()) throw Lacking();
    try {
      for (const auto& [path, bytes] : attachment->files) writeFile(placeOf(path), bytes);
      if (scanInput(name.first, placeOf(name.second)).digest == attachment->digest)
        return placeOf(name.second);
    } catch (const Error& error) {
      throw std::runtime_error(fmt::format("a worker could not use its temporary folder: {}", error.what()));
    }
    throw std::runtime_error(
        fmt::format("{}: a worker did not get the same files as there are here; either one changed during "
                    "the bake, or one is named by an absolute path that the worker lacks, and needs a "
                    "relative one",
                    name.second));
  }

  std::string rename(std::string message) const {
    for (std::size_t at = 0; !root_.empty() && (at = message.find(root_, at)) != std::string::npos;)
      message.erase(at, root_.size());
    return message;
  }

 private:
  fs::path placeOf(std::string path) {
    if (!folder_) root_ = toUtf8(folder_.emplace().path());
    if (path.find(':') == 1) path.erase(1, 1);  // A drive becomes a folder.
    // From a root, no ".." is left to lead out of the folder.
    return toPath(root_) / (fs::path("/") / toPath(path).relative_path()).lexically_normal().relative_path();
  }

  const Order& order_;
  std::optional<TemporaryFolder> folder_;
  std::string root_;  ///< Its path. Empty until it is needed.
};

BakeResult bakeOrder(const Order& order, Baker& baker) {
  Job job{order.cells};
  for (const Order::Attachment& attachment : order.attachments)
    job.inputs[attachment.name] = std::make_shared<const Input>(Input{{}, attachment.digest});
  UnpackedFiles unpacked(order);
  return baker.bake(
      job, {[&](OptionId option, const std::string& file) { return unpacked.unpack({option, file}); },
            [&](std::string message) { return unpacked.rename(std::move(message)); }});
}

std::string answerOrder(WireReader order, Baker& baker) {
  if (order.next<std::uint64_t>() != engineDigest())
    throw Error("a worker has another version or build of Gestura; install the same one everywhere");
  if (order.next<Request>() == Request::Bake)
    return WireWriter()(Reply::Done, bakeOrder(order.next<Order>(), baker)).take();
  const Utterance spoken = speakWithEmbeddedVoice(order.next<std::string>());
  const Audio silence{.rate = 0};
  const Audio& audio = spoken.audio ? *spoken.audio : silence;
  return WireWriter()(Reply::Done, spoken.duration, spoken.words, spoken.visemes, spoken.heard, audio.rate,
                      audio.all())
      .take();
}

}  // namespace
}  // namespace impl

BakeWorker::BakeWorker() : baker_(std::make_shared<impl::Baker>()) {}

std::string BakeWorker::answer(std::string_view order) const {
  try {
    return impl::answerOrder(impl::WireReader(order), *baker_);
  } catch (const impl::Lacking&) {
    return impl::WireWriter()(impl::Reply::Lacking).take();
  } catch (const std::exception& error) {
    return impl::WireWriter()(impl::Reply::Failed, std::string(error.what())).take();
  }
}

}  // namespace gestura
