// The searches that take `ss::threads{n}`. Link with the platform's threads library.
#pragma once

#include "statespace/scale/team.hpp"
