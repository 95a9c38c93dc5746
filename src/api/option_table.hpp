#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "gestura/settings.hpp"

/// Every option of a performance: the program's flags, a manifest's columns, and the keys of the server and
/// of the bindings.
namespace gestura::impl {

struct OptionValue {
  std::string text;            ///< Of a Clip, its take.
  std::filesystem::path file;  ///< Of an input.
};

struct OptionSpec {
  enum Kind : std::uint8_t {
    Text,
    Switch,
    Seed,
    Rate,
    Version,
    Dials,        ///< Several values add up.
    Style,        ///< Short for effort and shape.
    Setting,      ///< Short for NAME=VALUE in settings.
    Assignments,  ///< A list of NAME=VALUE.
    Output,
    Outputs,  ///< A list.
    // The rest are inputs: files that a bake keeps track of, and that no client of the server can name.
    File,
    Script,
    Model,
    Clip,  ///< FILE, or FILE#TAKE.
    Packs  ///< A list.
  };

  enum Scope : std::uint8_t {
    Derived,   ///< A bake gives it to a row, and no user can.
    Line,      ///< Of one row of a manifest, and so without a default.
    Shared,    ///< A command has it if it asks for it.
    Performer  ///< It goes into Settings, and every command that performs has it.
  };

  std::string_view name;
  std::string_view alias;  ///< Another name for the column. The flag is made from it, if there is one.
  Kind kind;
  Scope scope;
  const char* placeholder = "";
  const char* help = nullptr;  ///< Null if it has no flag of its own.
  void (*apply)(Settings&, const OptionValue&) = nullptr;

  constexpr bool isList() const { return kind == Assignments || kind == Outputs || kind == Packs; }
  constexpr bool isInput() const { return kind >= File; }
  constexpr bool isOutput() const { return kind == Output || kind == Outputs; }
};

/// From KEY=VALUE.
void applySetting(Settings& settings, const OptionValue& assignment);

namespace option_table {
using enum OptionSpec::Kind;
using enum OptionSpec::Scope;

/// Settings are applied in this order, after Effort and Shape.
inline constexpr OptionSpec kOptions[] = {
    {"id", "", Text, Line},
    {"version", "", Version, Line},
    {"text", "", Text, Line},
    {"text_file", "", File, Line},
    {"script", "", Script, Line},
    {"audio", "", File, Line, "FILE", "Your own recording: WAV, MP3, Ogg Vorbis, Opus or FLAC"},
    {"audio_rate", "", Text, Line, "HZ", "The recording is raw 16-bit samples of one channel, at this rate"},
    {"timings", "words", File, Line, "FILE", "Word timings: a speech service's JSON, a TextGrid, SRT or VTT"},
    {"output", "", Outputs, Line},
    {"plan", "", Output, Line, "FILE.json", "Write what was decided"},
    {"feedback", "", Output, Line, "FILE.xml", "Write BML feedback, one element a line"},
    {"clip", "", Output, Derived},  // These two are a row's part of a library.
    {"clip_sound", "", Output, Derived},
    {"character", "", Model, Shared, "FILE", "glTF, GLB, VRM, FBX, DAE, BVH, .sk, or \"mannequin\""},
    {"mapping", "", File, Shared, "FILE", "JSON corrections to the humanoid mapping"},
    {"packs", "pack", Packs, Shared, "PATH",
     "A pack.json, or a folder with one or with a gestures.csv; repeatable"},
    {"no_builtin", "", Switch, Shared, "", "Leave the built-in pack out"},
    {"rules", "", File, Shared, "FILE.json", "Choose gestures by these rules, not the English ones"},
    {"tags_only", "", Switch, Shared, "", "Add no gestures to those of the tags"},
    {"fps", "", Rate, Shared, "N", "Frames a second; the default is 60"},
    {"animation_only", "", Switch, Shared, "", "Leave the geometry out of a GLB; the face stays"},
    {"compact", "", Switch, Shared, "", "Fit the keys of a GLB or a VRMA to within 1 mm, for a smaller file"},
    {"idle_ends", "", Switch, Shared, "", "Start and end on the idle's first frame, so that lines join"},
    {"camera", "", Text, Shared, "cuts|wide", "Of a video or a player: cut to whoever speaks, or show all"},
    {"background", "", Text, Shared, "COLOUR",
     "Of a video or a player: floor, transparent, or such as green or 203040"},
    {"lead_in", "", Text, Shared, "SECONDS",
     "Fit to the speech, with this long before it; the default is 0.3",
     [](Settings& settings, const OptionValue& value) { settings.set("clip.leadIn", value.text); }},
    {"tail", "", Text, Shared, "SECONDS", "Fit to the speech, with this long after it; the default is 0.5",
     [](Settings& settings, const OptionValue& value) { settings.set("clip.tail", value.text); }},
    {"fit_audio", "", Switch, Shared, "", "Last as long as the speech, with a lead-in and a tail",
     [](Settings& settings, const OptionValue& value) { settings.set("clip.fitAudio", value.text); }},
    {"additive", "", Switch, Shared, "", "Write what the line adds to the idle, for an additive layer",
     [](Settings& settings, const OptionValue& value) { settings.set("clip.additive", value.text); }},
    {"upper_body", "", Switch, Shared, "", "Leave the hips and legs to another layer",
     [](Settings& settings, const OptionValue& value) { settings.set("clip.upperBody", value.text); }},
    {"style", "", Style, Performer},
    {"effort", "", Dials, Performer, "DIALS", "space=1,weight=-0.5,time=0,flow=0, or a preset such as punch"},
    {"shape", "", Dials, Performer, "DIALS", "horizontal=1,vertical=0,sagittal=0,reach=0"},
    {"emotion", "", Setting, Performer},
    {"speaker", "", Setting, Performer, "NAME", "A way of talking, built in or from a pack, or none"},
    {"mask", "", Setting, Performer, "PARTS", "Leave some of mouth,face,eyes,head,lowerBody unanimated"},
    {"settings", "set", Assignments, Performer, "KEY=VALUE",
     "Such as gesturePolicy=first or emotion=angry; repeatable", applySetting},
    {"targets", "target", Assignments, Performer, "NAME=X,Y,Z[@SECONDS]",
     "A point to look or point at, in metres; repeat a name to move it",
     [](Settings& settings, const OptionValue& value) { settings.setTarget(value.text); }},
    {"seed", "", Seed, Performer, "N", "For random choices; the default is 0",
     [](Settings& settings, const OptionValue& value) { settings.setSeed(value.text); }},
    {"over", "", Clip, Performer, "FILE[#TAKE]",
     "A clip on any rig, looped as the base pose beneath the gestures",
     [](Settings& settings, const OptionValue& value) { settings.setOver(value.file, value.text); }},
    {"lock_plan", "", File, Performer, "FILE.json", "Keep that plan's gestures and stroke times, or fail",
     [](Settings& settings, const OptionValue& value) { settings.lockPlan(value.file); }},
};
}  // namespace option_table
using option_table::kOptions;

/// A row of kOptions. A name that is not among them does not compile.
struct OptionId {
  OptionId() = default;
  OptionId(const OptionSpec& spec) : index(static_cast<std::uint8_t>(&spec - kOptions)) {}
  consteval OptionId(const char* name) {
    while (kOptions[index].name != name) ++index;
  }

  const OptionSpec* operator->() const { return &kOptions[index]; }
  auto operator<=>(const OptionId&) const = default;

  std::uint8_t index = 0;
};

}  // namespace gestura::impl
