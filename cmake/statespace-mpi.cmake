# Defines statespace::mpi where MPI is found. The source tree and the installed package share this
# file, so a package made without MPI still offers the component.
find_package(MPI QUIET COMPONENTS CXX)
if(MPI_CXX_FOUND AND NOT TARGET statespace::mpi)
  add_library(statespace::mpi INTERFACE IMPORTED GLOBAL)
  target_link_libraries(statespace::mpi INTERFACE statespace::statespace MPI::MPI_CXX)
endif()
