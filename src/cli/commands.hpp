#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

#include "gestura/gestura.hpp"

namespace gestura::cli {

/// The command line is wrong, as opposed to a file that it names.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Arguments {
  std::vector<std::string> inputs;
  std::vector<std::string> outputs;
  std::string character;
  std::string mapping;
  std::string sourceMapping;
  std::string skeleton;
  std::string take;
  std::vector<std::string> packs;
  std::vector<std::string> settings;
  std::string plan;
  std::string lockPlan;
  std::string effort;
  std::string shape;
  std::uint64_t seed = 0;
  double fps = 60;
  int characters = 1;
  int frames = 6000;
  int threads = 1;
  bool noBuiltin = false;
  bool animationOnly = false;
  bool mirror = false;
  bool strict = false;
  bool json = false;
};

Rig loadCharacter(const Arguments& arguments);
Repertoire loadRepertoire(const Rig& rig, const Arguments& arguments);

void render(const Arguments& arguments);
void convert(const Arguments& arguments);
void inspect(const Arguments& arguments);
void list(const Arguments& arguments);
void bench(const Arguments& arguments);

}  // namespace gestura::cli
