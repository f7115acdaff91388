# shellcheck shell=bash
# MPICH's launcher, and those that are not installed by the variables that they set.
# shellcheck source=../mpi/host_mpi.sh disable=SC2154  # tap.sh sets root
source "$root/test/mpi/host_mpi.sh"
unset CUDA_VISIBLE_DEVICES ROCR_VISIBLE_DEVICES

# as_rank LAUNCHER RANK SIZE COMMAND...: all on one host, or $per_host on each.
as_rank() {
    local rank=$2 size=$3 each=${per_host:-$3} variables
    local host=$((rank / each)) here=$((rank % each)) id=$$
    case $1 in
    openmpi) variables=(OMPI_COMM_WORLD_{RANK="$rank",SIZE="$size",LOCAL_RANK="$here",LOCAL_SIZE="$each"}
        PMIX_NAMESPACE="$id") ;;
    mpich) variables=(PMI_{RANK="$rank",SIZE="$size"} MPI_LOCAL{RANKID="$here",NRANKS="$each"}) ;;
    slurm) variables=(SLURM_{JOB_ID="$id",STEP_ID=0,PROCID="$rank",LOCALID="$here",NODEID="$host",NTASKS=64}
        SLURM_STEP_{NUM_TASKS="$size",TASKS_PER_NODE="$each(x$((size / each)))"}) ;;
    pals) variables=(PALS_{APID="$id",RANKID="$rank",LOCAL_RANKID="$here",LOCAL_SIZE="$each"}) ;;
    flux) variables=(FLUX_{JOB_ID="$id",JOB_SIZE="$size",JOB_NNODES=$((size / each)),TASK_RANK="$rank"}
        FLUX_TASK_LOCAL_ID="$here") ;;
    esac
    env "${variables[@]}" "${@:4}"
}

# in_batch_script COMMAND...: as under sbatch --ntasks=4, outside any srun.
in_batch_script() {
    env SLURM_{JOB_ID=7,PROCID=0,LOCALID=0,NODEID=0,NTASKS=4,TASKS_PER_NODE=4} "$@"
}
