#pragma once

#include "gestura/device.hpp"
#include "gestura/joints_state.hpp"
