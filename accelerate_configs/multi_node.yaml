# Two machines with four GPUs each, which share the run's folder. `num_processes` counts those of all machines.
# Give each its `--machine_rank` and the first one's `--main_process_ip`, as multi_node.slurm does.
compute_environment: LOCAL_MACHINE
distributed_type: MULTI_GPU
num_processes: 8
num_machines: 2
main_process_port: 29500
rdzv_backend: static
same_network: true
gpu_ids: all
use_cpu: false
mixed_precision: "no"
