// What a snippet in the docs may take for granted.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <iostream>
#include <string>
#include <vector>

#include <statespace/statespace.hpp>

namespace ss = statespace;
using namespace std::chrono_literals;
