# One process on the CPU, with a thread for each core.
compute_environment: LOCAL_MACHINE
distributed_type: "NO"
num_processes: 1
num_machines: 1
use_cpu: true
mixed_precision: "no"
