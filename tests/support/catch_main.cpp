// Becomes Catch2's main where the package has no compiled one; see ../CMakeLists.txt.
#include "support/catch.hpp"
