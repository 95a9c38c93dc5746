#pragma once

#include "gestura/animation.hpp"
#include "gestura/character.hpp"
#include "gestura/error.hpp"
#include "gestura/pack.hpp"
#include "gestura/rig.hpp"
#include "gestura/script.hpp"
#include "gestura/settings.hpp"
