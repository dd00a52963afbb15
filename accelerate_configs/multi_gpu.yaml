# A process for each of four GPUs; `--num_processes` changes how many. `batch_tokens` is for each process.
compute_environment: LOCAL_MACHINE
distributed_type: MULTI_GPU
num_processes: 4
num_machines: 1
gpu_ids: all
use_cpu: false
mixed_precision: "no"
