# Two processes that share the CPU's cores; `--num_processes` changes how many.
# MULTI_CPU starts a single process unless MPI launches it. MULTI_GPU starts them all, and with no GPU in sight
# the recipes join them by gloo. On a machine with GPUs, add `--use_cpu true` after the recipe's config.
compute_environment: LOCAL_MACHINE
distributed_type: MULTI_GPU
num_processes: 2
num_machines: 1
use_cpu: false
mixed_precision: "no"
