#include "formats/recording/capture_report.hpp"

#include "formats/json.hpp"
#include "formats/recording/take.hpp"

namespace gestura::impl::inline formats {
namespace {

double toThousandths(double value) { return std::round(value * 1000) / 1000 + 0.0; }

Json calibrationJson(const Calibration& calibration) {
  return {{"method", calibration.method == CalibrationMethod::TStance ? "t-stance" : "automatic"},
          {"time", toThousandths(calibration.time)},
          {"sensorHeight", toThousandths(calibration.sensorHeight)},
          {"tiltDegrees", toThousandths(calibration.tiltDegrees)}};
}

}  // namespace

std::string captureJson(const Recording& recording, std::span<const SolvedBody> bodies,
                        const SolvedBody& chosen) {
  Json report{{"version", 1},
              {"device", recording.device.name},
              {"frames", momentsOf(recording).size()},
              {"duration", toThousandths(recording.frames.back().time - recording.frames.front().time)},
              {"bodies", bodies.size()},
              {"body", &chosen - bodies.data()},
              {"calibration", calibrationJson(chosen.calibration)}};
  for (const SolvedBody& body : bodies) {
    Json ids = Json::array();
    for (const std::uint64_t id : body.ids) ids.push_back(std::to_string(id));
    report["people"].push_back({{"ids", ids},
                                {"frames", body.frames},
                                {"firstSeen", toThousandths(body.firstSeen)},
                                {"lastSeen", toThousandths(body.lastSeen)},
                                {"calibration", calibrationJson(body.calibration)}});
  }
  return jsonText(report, 2) + "\n";
}

}  // namespace gestura::impl::inline formats
