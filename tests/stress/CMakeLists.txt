# `./run stress`: long runs, so not part of the default build. They count memory the glibc way.
add_executable(stress EXCLUDE_FROM_ALL main.cpp world.cpp)
target_link_libraries(stress PRIVATE statespace::statespace Threads::Threads)
foreach(subject RANGE 8)
  add_library(stress_${subject} OBJECT EXCLUDE_FROM_ALL searches.cpp)
  target_compile_definitions(stress_${subject} PRIVATE SUBJECT=${subject})
  target_link_libraries(stress_${subject} PRIVATE statespace::statespace)
  target_link_libraries(stress PRIVATE stress_${subject})
endforeach()
