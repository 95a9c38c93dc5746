#pragma once

#include <functional>

#include "bake/job.hpp"
#include "gestura/pack.hpp"
#include "speech/voice.hpp"

namespace gestura::impl {

/// Where the files of a job are on this machine.
struct JobFiles {
  /// A failure that another try could cure must not be an Error, which a Baker remembers.
  Locate locate = asNamed;

  /// Puts the job's own names back into a message.
  std::function<std::string(std::string)> rename = [](std::string message) { return message; };
};

using SpeakFunction = std::function<Utterance(std::string_view text)>;

/// Throws Error in a build without it.
Utterance speakWithEmbeddedVoice(std::string_view text);

/// Turns jobs into bytes, on any number of threads, and keeps their characters and packs loaded.
class Baker {
 public:
  /// Throws Error, and whatever `files` and `speak` throw.
  BakeResult bake(const Job& job, const JobFiles& files, const SpeakFunction& speak = speakWithEmbeddedVoice);

  /// The character of a job whose files are on this machine.
  std::shared_ptr<const Avatar> avatarOf(const Job& job);

 private:
  using PackKey = std::pair<std::string, std::uint64_t>;  ///< Its name and its digest.

  template <typename Value>
  struct Loaded {
    Value value;
    std::vector<std::string> warnings;
  };

  std::shared_ptr<const Loaded<gestura::Repertoire>> repertoireOf(const Job& job, const JobFiles& files);

  // Jobs come sorted by character and packs, so little need be kept.
  Memo<std::uint64_t, Loaded<gestura::Rig>> rigs_{8};
  Memo<PackKey, Loaded<gestura::Pack>> packs_{64};
  Memo<std::uint64_t, Loaded<gestura::Repertoire>> repertoires_{8};
};

}  // namespace gestura::impl
