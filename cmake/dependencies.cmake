# statespace_require(NAME) takes the installed package if there is one, and otherwise downloads the
# release pinned here.
include(FetchContent)

macro(statespace_pin name repository tag sha256)
  FetchContent_Declare(${name} SYSTEM
    URL https://github.com/${repository}/archive/refs/tags/${tag}.tar.gz
    URL_HASH SHA256=${sha256}
    FIND_PACKAGE_ARGS CONFIG)
endmacro()

function(statespace_require name)
  # Lets the variables below override the dependency's own options.
  set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
  # Our warnings are not theirs to satisfy.
  get_directory_property(our_options COMPILE_OPTIONS)
  set_directory_properties(PROPERTIES COMPILE_OPTIONS "")
  set(CMAKE_COMPILE_WARNING_AS_ERROR OFF)

  if(name STREQUAL "tsl-robin-map")
    # An installed statespace needs a downloaded robin-map installed beside it.
    set(TSL_ROBIN_MAP_ENABLE_INSTALL ${STATESPACE_INSTALL})
    statespace_pin(${name} Tessil/robin-map v1.4.0
      7930dbf9634acfc02686d87f615c0f4f33135948130b8922331c16d90a03250c)
  elseif(name STREQUAL "Catch2")
    statespace_pin(${name} catchorg/Catch2 v3.7.1
      c991b247a1a0d7bb9c39aa35faf0fe9e19764213f28ffba3109388e62ee0269c)
  elseif(name STREQUAL "CLI11")
    statespace_pin(${name} CLIUtils/CLI11 v2.4.2
      f2d893a65c3b1324c50d4e682c0cdc021dd0477ae2c048544f39eed6654b699a)
  elseif(name STREQUAL "benchmark")
    set(BENCHMARK_ENABLE_TESTING OFF)
    set(BENCHMARK_ENABLE_INSTALL OFF)
    set(BENCHMARK_ENABLE_WERROR OFF)
    statespace_pin(${name} google/benchmark v1.8.3
      6bc180a57d23d4d9515519f92b0c83d61b05b5bab188961f36ac7b06b0d9e9ce)
  endif()
  FetchContent_MakeAvailable(${name})

  set_directory_properties(PROPERTIES COMPILE_OPTIONS "${our_options}")
endfunction()
