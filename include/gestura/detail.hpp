#pragma once

/// What the public classes hold. None of it is for users.
namespace gestura::impl {

// clang-format off
inline namespace core { struct Limit; }
inline namespace body { struct Avatar; }
inline namespace gesture { struct Pack; class Repertoire; }
inline namespace capture { struct Device; }
inline namespace behavior { struct Block; }
inline namespace speech { struct Rules; }
inline namespace schedule { struct CharacterSettings; }
inline namespace formats { struct SourceFiles; class Spool; }
// clang-format on

struct Access;
class Baker;
struct CaptureState;
struct CastFootage;
struct CharacterState;
struct Footage;
struct HostState;
struct RecordingState;
struct SceneState;
struct ScreenplayState;
struct SolutionState;
class SpeechStreamState;
class VoiceStreamState;
struct TakeWriterState;

}  // namespace gestura::impl
