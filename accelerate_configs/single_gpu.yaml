# One GPU. The recipe's `precision` key chooses the number format.
compute_environment: LOCAL_MACHINE
distributed_type: "NO"
num_processes: 1
num_machines: 1
use_cpu: false
mixed_precision: "no"
