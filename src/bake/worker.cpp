#include <fmt/core.h>

#include "bake/bakery.hpp"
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
class Mirror {
 public:
  explicit Mirror(const Order& order) : order_(order) {}

  fs::path unpack(const InputName& name) {
    const auto parcel = std::ranges::find(order_.parcels, name, &Order::Parcel::name);
    if (parcel == order_.parcels.end() || parcel->files.empty()) throw Lacking();
    try {
      for (const auto& [path, bytes] : parcel->files) writeFile(placeOf(path), bytes);
      if (surveyInput(name.first, placeOf(name.second)).digest == parcel->digest) return placeOf(name.second);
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
    // From a root, no ".." is left to lead out of the mirror.
    return toPath(root_) / (fs::path("/") / toPath(path).relative_path()).lexically_normal().relative_path();
  }

  const Order& order_;
  std::optional<TemporaryFolder> folder_;
  std::string root_;  ///< Its path. Empty until it is needed.
};

Product bakeOrder(const Order& order, Bakery& bakery) {
  Job job{order.cells};
  for (const Order::Parcel& parcel : order.parcels)
    job.inputs[parcel.name] = std::make_shared<const Input>(Input{{}, parcel.digest});
  Mirror mirror(order);
  return bakery.bake(job, {[&](const InputName& name) { return mirror.unpack(name); },
                           [&](std::string message) { return mirror.rename(std::move(message)); }});
}

std::string answerOrder(WireReader order, Bakery& bakery) {
  if (order.next<std::uint64_t>() != engineDigest())
    throw Error("a worker has another version or build of Gestura; install the same one everywhere");
  if (order.next<Request>() == Request::Bake)
    return WireWriter()(Reply::Done, bakeOrder(order.next<Order>(), bakery)).take();
  const Utterance spoken = speakWithEmbeddedVoice(order.next<std::string>());
  const Audio silence{.rate = 0};
  const Audio& audio = spoken.audio ? *spoken.audio : silence;
  return WireWriter()(Reply::Done, spoken.duration, spoken.words, spoken.visemes, audio.rate, audio.samples)
      .take();
}

}  // namespace
}  // namespace impl

BakeWorker::BakeWorker() : bakery_(std::make_shared<impl::Bakery>()) {}

std::string BakeWorker::answer(std::string_view order) const {
  try {
    return impl::answerOrder(impl::WireReader(order), *bakery_);
  } catch (const impl::Lacking&) {
    return impl::WireWriter()(impl::Reply::Lacking).take();
  } catch (const std::exception& error) {
    return impl::WireWriter()(impl::Reply::Failed, std::string(error.what())).take();
  }
}

}  // namespace gestura
