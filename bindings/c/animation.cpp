#include "gestura/library.hpp"
#include "gestura/video.hpp"
#include "handles.hpp"

using namespace gestura;
using namespace gestura::impl::c;

struct gestura_video {
  Video video;
};

namespace {

const Animation& animationOf(const gestura_animation* handle) { return given(handle, "animation").animation; }

SaveOptions saveOptionsOf(std::int32_t flags) {
  upTo(GESTURA_ANIMATION_ONLY | GESTURA_COMPACT, flags, "flags");
  return {.animationOnly = (flags & GESTURA_ANIMATION_ONLY) != 0,
          .onWarning = addWarning,
          .compact = (flags & GESTURA_COMPACT) != 0};
}

SaveOptions stagedOptionsOf(const gestura_staging* staging) {
  const gestura_staging fields = fieldsOf(staging, "staging");
  SaveOptions options{.onWarning = addWarning,
                      .camera = textOrEmpty(fields.camera),
                      .background = textOrEmpty(fields.background)};
  if (fields.width != 0) options.width = fields.width;
  if (fields.height != 0) options.height = fields.height;
  return options;
}

std::size_t jointCountOf(const gestura_animation* handle) {
  return given(handle, "animation").host ? handle->host->jointCount() : handle->animation.jointNames().size();
}

}  // namespace

gestura_status gestura_animation_render(const gestura_repertoire* repertoire, gestura_script* const* scripts,
                                        const double* times, int32_t count,
                                        const gestura_render_options* options,
                                        gestura_animation** animation) {
  return created(animation, [&] {
    const auto& [gestures, host] = given(repertoire, "repertoire");
    const gestura_render_options fields = fieldsOf(options, "options");
    std::vector<TimedScript> timed;
    for (const gestura_script* script : listOf(scripts, count, "scripts"))
      timed.push_back({given(script, "a script").script, times == nullptr ? 0 : times[timed.size()]});
    const RenderOptions chosen{.character = characterOptionsOf(fields.settings, host),
                               .fps = fpsOf(fields.fps),
                               .idleEnds = fields.idle_ends != 0};
    return gestura_animation{Animation::render(gestures, timed, chosen), host};
  });
}

gestura_status gestura_animation_convert(const char* path, const gestura_convert_options* options,
                                         gestura_animation** animation) {
  return created(animation, [&] {
    const gestura_convert_options fields = fieldsOf(options, "options");
    const auto host = fields.character == nullptr ? std::nullopt : std::optional(fields.character->host);
    const ConvertOptions chosen{.character = host ? std::optional(host->rig()) : std::nullopt,
                                .take = textOrEmpty(fields.take),
                                .effort = textOrEmpty(fields.effort),
                                .shape = textOrEmpty(fields.shape),
                                .mirror = fields.mirror != 0,
                                .fps = fpsOf(fields.fps),
                                .source = loadOptionsOf(fields.source)};
    return gestura_animation{Animation::convert(pathOf(textOf(path, "path")), chosen), host};
  });
}

void gestura_animation_free(gestura_animation* animation) { delete animation; }

int32_t gestura_animation_frame_count(const gestura_animation* animation) {
  return guarded([&] { return animationOf(animation).frameCount(); });
}

gestura_status gestura_animation_fps(const gestura_animation* animation, double* fps) {
  return guarded([&] { given(fps, "fps") = animationOf(animation).fps(); });
}

int32_t gestura_animation_joint_count(const gestura_animation* animation) {
  return guarded([&] { return jointCountOf(animation); });
}

gestura_status gestura_animation_joint_name(const gestura_animation* animation, int32_t joint, char* buffer,
                                            size_t capacity, size_t* size) {
  return written({buffer, capacity, size}, [&] {
    const std::size_t index = indexIn(jointCountOf(animation), joint, "joint");
    return animation->host ? animation->host->jointName(joint) : animation->animation.jointNames()[index];
  });
}

int32_t gestura_animation_face_channel_count(const gestura_animation* animation) {
  return guarded([&] { return animationOf(animation).faceChannelCount(); });
}

gestura_status gestura_animation_pose(const gestura_animation* animation, int32_t frame,
                                      gestura_transform* local, gestura_matrix* world, int32_t joint_capacity,
                                      float* face, int32_t face_capacity) {
  return guarded([&] {
    const Animation& motion = animationOf(animation);
    const std::size_t index = indexIn(motion.frameCount(), frame, "frame");
    const PoseRoom buffers(jointCountOf(animation), motion.faceChannelCount(), local, world, joint_capacity,
                           face, face_capacity);
    if (animation->host) {
      animation->host->pose(motion, index, buffers.local, buffers.world, buffers.face);
    } else {
      motion.pose(index, buffers.local, buffers.world, buffers.face);
    }
  });
}

gestura_status gestura_animation_save(const gestura_animation* animation, const char* path, int32_t flags) {
  return guarded([&] { animationOf(animation).save(pathOf(textOf(path, "path")), saveOptionsOf(flags)); });
}

gestura_status gestura_animation_encode(const gestura_animation* animation, const char* extension,
                                        int32_t flags, void* buffer, size_t capacity, size_t* size) {
  return guarded([&] {
    auto& [mutex, request, bytes] = *given(animation, "animation").waiting;
    const SaveOptions options = saveOptionsOf(flags);
    const std::pair wanted(textOf(extension, "extension"), flags);
    const std::lock_guard lock(mutex);
    if (!bytes || request != wanted) {
      bytes = animation->animation.encode(wanted.first, options);
      request = wanted;
    }
    Output{buffer, capacity, size}.putBytes(*bytes);
    bytes.reset();
  });
}

gestura_status gestura_animation_save_library(gestura_animation* const* animations, const char* const* names,
                                              int32_t count, const char* path, int32_t flags) {
  return guarded([&] {
    const auto texts = textsOf(names, count, "names");
    std::vector<NamedAnimation> clips;
    for (const gestura_animation* animation : listOf(animations, count, "animations"))
      clips.push_back({texts[clips.size()], given(animation, "an animation").animation});
    const SaveOptions saving = saveOptionsOf(flags & ~GESTURA_OWN_CLIPS);
    saveLibrary(pathOf(textOf(path, "path")), clips,
                {saving.animationOnly, saving.compact, (flags & GESTURA_OWN_CLIPS) != 0});
  });
}

gestura_status gestura_animation_has_sound(const gestura_animation* animation) {
  return guarded([&] { return animationOf(animation).hasSound() ? GESTURA_OK : GESTURA_NONE; });
}

gestura_status gestura_animation_plan(const gestura_animation* animation, char* buffer, size_t capacity,
                                      size_t* size) {
  return written({buffer, capacity, size}, [&] { return animationOf(animation).plan(); });
}

gestura_status gestura_animation_feedback(const gestura_animation* animation, char* buffer, size_t capacity,
                                          size_t* size) {
  return written({buffer, capacity, size}, [&] { return animationOf(animation).feedback(); });
}

gestura_status gestura_video_create(const gestura_animation* animation, int32_t width, int32_t height,
                                    gestura_video** video) {
  return created(video,
                 [&] { return gestura_video{Video(animationOf(animation), width, height, addWarning)}; });
}

gestura_status gestura_animation_save_staged(const gestura_animation* animation, const char* path,
                                             const gestura_staging* staging) {
  return guarded(
      [&] { animationOf(animation).save(pathOf(textOf(path, "path")), stagedOptionsOf(staging)); });
}

gestura_status gestura_video_create_staged(const gestura_animation* animation, const gestura_staging* staging,
                                           gestura_video** video) {
  return created(video,
                 [&] { return gestura_video{Video(animationOf(animation), stagedOptionsOf(staging))}; });
}

void gestura_video_free(gestura_video* video) { delete video; }

gestura_status gestura_video_frame(const gestura_video* video, int32_t frame, void* buffer, size_t capacity,
                                   size_t* size) {
  return guarded([&] {
    const Video& camera = given(video, "video").video;
    const std::vector<std::uint8_t> pixels = camera.frame(indexIn(camera.frameCount(), frame, "frame"));
    Output{buffer, capacity, size}.putBytes(bytesOf(pixels.data(), pixels.size(), "the picture"));
  });
}
