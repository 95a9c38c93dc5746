#pragma once

#include <span>

#include "core/diagnostics.hpp"
#include "formats/json.hpp"
#include "formats/recording/draft.hpp"

namespace gestura::impl::inline formats {

/// A frame of a JSON recording: a line of JSON Lines, or an item of a document's list.
struct JsonRecord {
  const Json& value;
  const std::string& file;
  int line = 0;  ///< 0 in a document.
  std::size_t index = 0;

  [[noreturn]] void reject(std::string_view cause) const;

  /// NaN for null.
  double number(const Json& wrapped, std::string_view what) const;

  /// The list of `count` numbers that `item` must be; the rest of the four are 0.
  Vec4 numbers(const Json& item, std::size_t count, std::string_view what) const;

  /// The items of `item`, which must be a list of `count`.
  std::span<const Json> list(const Json& item, std::size_t count, std::string_view what) const;

  std::uint64_t id(const Json& wrapped) const;
};

/// What a list of one holds, or else `value`. Exporters write 2 as [2], and a row as [[x, y, z]].
const Json& unwrapped(const Json& value);

/// The first of `keys` that `object` has and that is not null.
const Json* member(const Json& object, std::initializer_list<const char*> keys);

/// Reads the frames of Azure's offline_processor, Kinectron and MediaPipe, by their keys.
class TrackerJson {
 public:
  TrackerJson(const std::string& file, const RecordingHints& hints);

  void add(const JsonRecord& record);
  Draft finish();

 private:
  double timeOf(const JsonRecord& record);
  BodyFrame& addBody(const JsonRecord& record, const std::string& device);
  void addJoint(Vec3 position, std::optional<Quat> orientation, double confidence);
  void addAzureBody(const JsonRecord& record, const Json& body);
  void addKinectronBody(const JsonRecord& record, const Json& body);
  void addLandmarks(const JsonRecord& record, const Json& landmarks);
  void addMediaPipe(const JsonRecord& record, const Json& frame);

  std::optional<Device> given_;
  WarningHandler onWarning_;
  Draft draft_;
  std::string device_;
  double time_ = 0;                      ///< Of the record that is being read.
  std::size_t firstOfRecord_ = 0;        ///< Its first frame in the draft.
  std::vector<double> confidences_;      ///< Of every joint so far; NaN where the file gives none.
  std::vector<std::size_t> unpictured_;  ///< Those of them that lie outside the picture.
  bool recognised_ = false;
  bool lacksAspect_ = false;
};

/// Whether this is the first line of a take.
bool isTakeHeader(const Json& value);

/// The take's device, and no frames yet.
Draft startTake(const JsonRecord& header, const RecordingHints& hints);
void addTakeFrame(const JsonRecord& record, Draft& draft);

}  // namespace gestura::impl::inline formats
