#include <fmt/core.h>

#include "handles.hpp"

using namespace gestura;
using namespace gestura::impl::c;

namespace {

constexpr std::size_t kUsualFeedbackLimit = 1024;

Character& characterOf(const gestura_character* handle) { return *given(handle, "character").character; }

SpokenAudio soundOf(const gestura_character* character, std::int32_t index) {
  const std::vector<SpokenAudio> sounds = characterOf(character).sounds();
  return sounds[indexIn(sounds.size(), index, "sound")];
}

std::string dialText(const float* values, const std::array<const char*, 4>& names) {
  std::string text;
  if (values == nullptr) return text;
  for (const char* name : names) text += fmt::format("{}={} ", name, *values++);
  return text;
}

}  // namespace

gestura_status gestura_character_create(const gestura_repertoire* repertoire,
                                        const gestura_character_options* options,
                                        gestura_character** character) {
  return created(character, [&] {
    const auto& [gestures, host] = given(repertoire, "repertoire");
    const gestura_character_options fields = fieldsOf(options, "options");
    CharacterOptions chosen = characterOptionsOf(fields.settings, host);
    const auto news = std::make_shared<gestura_character::News>();
    if (fields.feedback_limit >= 0) {
      const std::size_t limit = fields.feedback_limit == 0 ? kUsualFeedbackLimit : fields.feedback_limit;
      chosen.onFeedback = [news, limit](const std::string& xml) {
        if (news->feedback.size() == limit) news->feedback.pop_front();
        news->feedback.push_back(xml);
      };
    }
    return gestura_character{std::make_shared<Character>(gestures, chosen), host, news,
                             host.rig().faceChannels().size()};
  });
}

void gestura_character_free(gestura_character* character) { delete character; }

gestura_status gestura_character_perform(gestura_character* character, const gestura_script* script) {
  return guarded([&] { characterOf(character).perform(given(script, "script").script); });
}

gestura_status gestura_character_perform_text(gestura_character* character, const char* bml_or_json) {
  return guarded(
      [&] { characterOf(character).perform(Script::parse(textOf(bml_or_json, "the script"), addWarning)); });
}

gestura_status gestura_character_interrupt(gestura_character* character) {
  return guarded([&] {
    std::string word = characterOf(character).interrupt();
    character->news->lastWord = std::move(word);
  });
}

gestura_status gestura_character_last_word(const gestura_character* character, char* buffer, size_t capacity,
                                           size_t* size) {
  return written({buffer, capacity, size}, [&] { return given(character, "character").news->lastWord; });
}

gestura_status gestura_character_set_attention(gestura_character* character, int32_t attention) {
  return guarded([&] {
    characterOf(character).setAttention(
        static_cast<Attention>(upTo(GESTURA_THINKING, attention, "attention")));
  });
}

gestura_status gestura_character_set_emotion(gestura_character* character, const char* emotion) {
  return guarded([&] { characterOf(character).setEmotion(textOf(emotion, "emotion")); });
}

gestura_status gestura_character_set(gestura_character* character, const char* key, const char* value) {
  return guarded([&] { characterOf(character).set(&given(key, "key"), &given(value, "value")); });
}

gestura_status gestura_character_set_repertoire(gestura_character* character,
                                                const gestura_repertoire* repertoire) {
  return guarded([&] { characterOf(character).setRepertoire(given(repertoire, "repertoire").repertoire); });
}

gestura_status gestura_character_set_target(gestura_character* character, const char* name,
                                            const float* position) {
  return guarded([&] {
    characterOf(character).setTarget(&given(name, "name"), character->host.target(positionOf(position)));
  });
}

gestura_status gestura_character_set_style(gestura_character* character, const char* effort,
                                           const char* shape) {
  return guarded([&] { characterOf(character).setStyle(textOrEmpty(effort), textOrEmpty(shape)); });
}

gestura_status gestura_character_set_dials(gestura_character* character, const float* effort,
                                           const float* shape) {
  return guarded([&] {
    characterOf(character).setStyle(dialText(effort, {"space", "weight", "time", "flow"}),
                                    dialText(shape, {"horizontal", "vertical", "sagittal", "reach"}));
  });
}

gestura_status gestura_character_advance(gestura_character* character, double seconds) {
  return guarded([&] { characterOf(character).advance(seconds); });
}

gestura_status gestura_character_time(const gestura_character* character, double* seconds) {
  return guarded([&] { given(seconds, "seconds") = characterOf(character).time(); });
}

gestura_status gestura_character_set_base(gestura_character* character, const gestura_transform* local,
                                          int32_t joint_count) {
  return guarded([&] {
    Character& posed = characterOf(character);
    const std::span base = listOf(reinterpret_cast<const JointPose*>(local), joint_count, "local");
    if (local != nullptr) requireRoom(base.size(), character->host.jointCount(), "local");
    character->host.setBase(posed, base);
  });
}

gestura_status gestura_character_pose(const gestura_character* character, gestura_transform* local,
                                      gestura_matrix* world, int32_t joint_capacity, float* face,
                                      int32_t face_capacity) {
  return guarded([&] {
    const gestura_character& posed = given(character, "character");
    const PoseRoom buffers(posed.host.jointCount(), posed.faceChannelCount, local, world, joint_capacity,
                           face, face_capacity);
    posed.host.pose(*posed.character, buffers.local, buffers.world, buffers.face);
  });
}

gestura_status gestura_character_next_feedback(gestura_character* character, char* buffer, size_t capacity,
                                               size_t* size) {
  return guarded([&] {
    std::deque<std::string>& feedback = given(character, "character").news->feedback;
    if (feedback.empty()) return GESTURA_NONE;
    Output{buffer, capacity, size}.putText(feedback.front());
    feedback.pop_front();
    return GESTURA_OK;
  });
}

gestura_status gestura_character_plan(const gestura_character* character, char* buffer, size_t capacity,
                                      size_t* size) {
  return written({buffer, capacity, size}, [&] { return characterOf(character).plan(); });
}

int32_t gestura_character_sound_count(const gestura_character* character) {
  return guarded([&] { return characterOf(character).sounds().size(); });
}

gestura_status gestura_character_sound(const gestura_character* character, int32_t index,
                                       gestura_sound* sound) {
  return guarded([&] {
    const SpokenAudio audio = soundOf(character, index);
    fill(sound, {0, audio.start, audio.end, audio.rate, static_cast<std::int32_t>(audio.samples->size())},
         "sound");
  });
}

gestura_status gestura_character_sound_id(const gestura_character* character, int32_t index, char* buffer,
                                          size_t capacity, size_t* size) {
  return written({buffer, capacity, size}, [&] { return soundOf(character, index).id; });
}

gestura_status gestura_character_sound_samples(const gestura_character* character, int32_t index,
                                               int16_t* samples, int32_t sample_capacity) {
  return guarded([&] {
    const auto own = soundOf(character, index).samples;
    std::ranges::copy(*own, roomFor(own->size(), samples, sample_capacity, "samples").begin());
  });
}
