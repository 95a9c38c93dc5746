#pragma once

// What the C++ fragments of the docs take for granted. They are compiled, but not linked.
#include <gestura/gestura.hpp>
#include <iostream>

using namespace gestura;

extern Rig rig;
extern Repertoire repertoire;
extern Character character;
extern Character anna, ben;
extern Animation animation, hers, his;
extern std::vector<JointPose> local;
extern std::vector<JointsState> bodies;
extern std::vector<float> samples;
extern double seconds;
extern std::uint64_t id;
extern std::string json, message, token;

// The reader's own code.
struct SpeechService {
  void send(std::uint64_t sentence, const std::string& text);
};
extern SpeechService tts;
struct EngineBone {
  std::string name;
  int parent;
  JointPose bindPose;
};
extern std::vector<EngineBone> engineBones;
void encodeRgb(const std::vector<std::uint8_t>& pixels);
