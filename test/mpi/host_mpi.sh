# shellcheck shell=bash disable=SC2034,SC2154  # for the tests, and from tap.sh
# The MPI that the tests use: Debian's MPICH, or the Open MPI in the folder LANEC_TEST_OPEN_MPI.
# Ranks meet by shared memory, and their launcher reaches them over loopback.
programs=$root/test/mpi/programs
export UCX_TLS=self,sm
mpich_launcher=(mpirun.mpich -launcher fork -hosts 127.0.0.1 -localhost 127.0.0.1)

if [[ ${LANEC_TEST_OPEN_MPI:-} ]]; then
    export LANEC_MPI_LIBRARY=$LANEC_TEST_OPEN_MPI/lanec-mpi.so OMPI_CC=gcc
    export OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,sm OMPI_MCA_mpi_yield_when_idle=1
    host_cc=("$LANEC_TEST_OPEN_MPI/bin/mpicc" -DWITHOUT_MPI_1)
    launcher=("$LANEC_TEST_OPEN_MPI/bin/mpirun" --allow-run-as-root --oversubscribe)
else
    host_cc=(mpicc.mpich)
    launcher=("${mpich_launcher[@]}")
fi

# launch RANKS COMMAND...
launch() {
    timeout 600 "${launcher[@]}" -n "$@" </dev/null || return
}

# on_ranks RANKS ARGUMENTS...: lanec-run, with a simulated GPU for each.
on_ranks() {
    LANEC_SIM_DEVICES=$1 launch "$1" lanec-run --backend sim --timeout 300 "${@:2}" || return
}
