cmake_minimum_required(VERSION 3.21)
project(starter LANGUAGES CXX)

if(NOT TARGET statespace::statespace)
  find_package(statespace REQUIRED)
endif()

add_executable(starter main.cpp)
target_link_libraries(starter PRIVATE statespace::statespace)
