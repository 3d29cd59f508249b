#include <mpi.h>

#include <statespace/statespace.hpp>

// Shows that the component brings MPI's headers and libraries. It starts no ranks.
int main() {
  int version = 0;
  int subversion = 0;
  MPI_Get_version(&version, &subversion);
  return version == MPI_VERSION ? 0 : 1;
}
