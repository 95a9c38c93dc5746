#include <atomic>
#include <mutex>
#include <thread>

#include "binding.hpp"

namespace gestura::python {
namespace {

/// Copied only if it is not float32 in C's order.
using InputFloats = py::array_t<float, py::array::c_style | py::array::forcecast>;

std::span<const JointPose> jointsOf(const std::optional<InputFloats>& array) {
  if (!array) return {};
  return {reinterpret_cast<const JointPose*>(array->data()), array->nbytes() / sizeof(JointPose)};
}

/// The thread whose call this one is working on: itself, unless it is one of a crowd's.
thread_local std::thread::id caller = std::this_thread::get_id();

/// Gives threads their turns at a live object. Written in Python, it could be left locked by Ctrl-C.
class Turns {
 public:
  /// False if it is another thread's turn.
  bool tryEnter() {
    if (owner_ == caller)
      throw std::runtime_error(
          "this object cannot be used from a handler that interrupts one of its own calls");
    if (!mutex_.try_lock()) return false;
    owner_.store(caller, std::memory_order_relaxed);
    return true;
  }

  void enter() {
    if (tryEnter()) return;
    const WithoutGil unlocked;
    wait();
  }

  /// Enters. The caller is without the GIL.
  void wait() {
    mutex_.lock();
    owner_ = caller;
  }

  void leave() {
    owner_.store(std::thread::id(), std::memory_order_relaxed);
    mutex_.unlock();
  }

 private:
  std::mutex mutex_;
  std::atomic<std::thread::id> owner_;
};

/// A turn at each of many objects. It takes them in their order, which is the same for all who take several.
class AllTurns {
 public:
  explicit AllTurns(std::span<Turns* const> all) : all_(all) {}
  AllTurns(const AllTurns&) = delete;
  AllTurns& operator=(const AllTurns&) = delete;

  ~AllTurns() {
    for (Turns* turns : all_.first(entered_)) turns->leave();
  }

  /// The caller is without the GIL.
  void enter() {
    for (; entered_ < all_.size(); ++entered_) {
      if (!all_[entered_]->tryEnter()) all_[entered_]->wait();
    }
  }

 private:
  std::span<Turns* const> all_;
  std::size_t entered_ = 0;
};

/// The package keeps the characters and their turns alive.
class Crowd {
 public:
  Crowd(std::vector<Character*> members, std::vector<Turns*> turns, int threads)
      : members_(std::move(members)), turns_(std::move(turns)), threads_(threadPool(threads)) {}

  void step(double seconds, const std::optional<InputFloats>& base, Floats& local, Floats& world,
            Floats& face) {
    const CrowdPoses poses{elementsOf<JointPose>(local), elementsOf<WorldMatrix>(world),
                           elementsOf<float>(face), jointsOf(base)};
    const WithoutGil unlocked;
    AllTurns turns(turns_);
    turns.enter();
    stepCrowd(members_, seconds, poses,
              [this, asker = caller](int count, const std::function<void(int)>& job) {
                threads_(count, [&job, asker](int number) {
                  caller = asker;
                  job(number);
                });
              });
  }

 private:
  std::vector<Character*> members_;
  std::vector<Turns*> turns_;
  JobSystem threads_;
};

/// Keeps feedback until the turn is over, so that its handler may use any character without deadlock. The GIL
/// guards it.
class Mailbox {
 public:
  /// While a handler runs, on any thread, what falls due waits behind it.
  void deliver(const py::object& due, const py::object& handler) {
    if (std::exchange(delivering_, true)) return;
    try {
      while (py::len(due) > 0) handler(due.attr("popleft")());
    } catch (...) {
      delivering_ = false;
      throw;
    }
    delivering_ = false;
  }

 private:
  bool delivering_ = false;
};

void speak(Character& character, const Speech& speech, const SpeechRules& rules,
           const std::vector<std::string>& passed, const Handler& warn) {
  character.perform(speech.script(character, {rules, passed, warn}));
}

void fillPose(const Character& character, Floats& local, Floats& world, Floats& face) {
  const std::span joints = elementsOf<JointPose>(local);
  const std::span matrices = elementsOf<WorldMatrix>(world);
  const std::span weights = elementsOf<float>(face);
  const WithoutGil unlocked;
  character.pose(joints, matrices, weights);
}

py::list soundsOf(const Character& character) {
  py::list sounds;
  for (const SpokenAudio& sound : character.sounds()) {
    // A view, since a host may ask in every frame.
    const py::capsule owner(new SpokenAudio(sound),
                            [](void* kept) { delete static_cast<SpokenAudio*>(kept); });
    const py::array_t<std::int16_t> samples(std::ssize(*sound.samples), sound.samples->data(), owner);
    samples.attr("setflags")(false);
    sounds.append(py::make_tuple(Text(sound.id), sound.start, sound.end, sound.rate, samples));
  }
  return sounds;
}

std::vector<std::pair<std::uint64_t, Text>> pairsOf(const std::vector<Sentence>& sentences) {
  std::vector<std::pair<std::uint64_t, Text>> pairs;
  pairs.reserve(sentences.size());
  for (const Sentence& sentence : sentences) pairs.emplace_back(sentence.id, sentence.text);
  return pairs;
}

void addTimedText(SpeechStream& stream, std::uint64_t sentence,
                  const std::vector<std::tuple<std::string, double, double>>& given) {
  std::vector<TimedText> timings;
  timings.reserve(given.size());
  for (const auto& [text, start, end] : given) timings.push_back({text, start, end});
  stream.addTimings(sentence, timings);
}

}  // namespace

void bindLive(py::module_& module) {
  py::class_<Turns>(module, "Turns")
      .def(py::init())
      .def("__enter__", &Turns::enter)
      .def("__exit__", [](Turns& self, const py::args& /*exception*/) { self.leave(); });
  py::class_<Mailbox>(module, "Mailbox").def(py::init()).def("deliver", &Mailbox::deliver);

  const py::arg inPlace = py::arg().noconvert();
  py::class_<Character>(module, "Character")
      .def(py::init([](const Repertoire& repertoire, const Settings& settings, const Handler& warn,
                       const Handler& log, const Handler& feedback) {
        const WithoutGil unlocked;
        return Character(repertoire, {settings, warn, log, feedback});
      }))
      .def("perform", &Character::perform, Unlocked())
      .def("speak", &speak, Unlocked())
      .def(
          "interrupt", [](Character& self) { return Text(self.interrupt()); }, Unlocked())
      .def(
          "set_attention",
          [](Character& self, int attention) { self.setAttention(static_cast<Attention>(attention)); },
          Unlocked())
      .def("set_target", &Character::setTarget, Unlocked())
      .def("set_style", &Character::setStyle, Unlocked())
      .def("set_emotion", &Character::setEmotion, Unlocked())
      .def("set", &Character::set, Unlocked())
      .def("set_repertoire", &Character::setRepertoire, Unlocked())
      .def("set_base",
           [](Character& self, const std::optional<InputFloats>& base) { self.setBase(jointsOf(base)); })
      .def("advance", &Character::advance, Unlocked())
      .def("time", &Character::time)
      .def("pose", &fillPose, inPlace, inPlace, inPlace)
      .def("sounds", &soundsOf)
      .def("plan", [](const Character& self) { return Text(self.plan()); }, Unlocked());

  py::class_<Crowd>(module, "Crowd")
      .def(py::init<std::vector<Character*>, std::vector<Turns*>, int>())
      .def("step", &Crowd::step, py::arg(), py::arg(), inPlace, inPlace, inPlace);

  py::class_<SpeechStream>(module, "SpeechStream")
      .def(py::init([](Character& character, const SpeechRules& rules, const std::vector<std::string>& passed,
                       const Handler& warn) {
        const WithoutGil unlocked;
        return SpeechStream(character, {rules, passed, warn});
      }))
      .def(
          "push", [](SpeechStream& self, const std::string& text) { return pairsOf(self.push(text)); },
          Unlocked())
      .def(
          "finish", [](SpeechStream& self) { return pairsOf(self.finish()); }, Unlocked())
      .def("add_timings", py::overload_cast<std::uint64_t, std::string_view>(&SpeechStream::addTimings),
           Unlocked())
      .def("add_timed_text", &addTimedText, Unlocked())
      .def("audio_started", &SpeechStream::audioStarted, Unlocked())
      .def("audio_paused", &SpeechStream::audioPaused, Unlocked())
      .def("audio_resumed", &SpeechStream::audioResumed, Unlocked())
      .def("audio_ended", &SpeechStream::audioEnded, Unlocked())
      .def("interrupt", [](SpeechStream& self) { return Text(self.interrupt()); }, Unlocked());
}

}  // namespace gestura::python
