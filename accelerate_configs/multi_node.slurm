#!/usr/bin/env bash
# sbatch accelerate_configs/multi_node.slurm recipes/pretrain.py CONFIG.yaml [--key value ...]
# A job that is queued again goes on from its last checkpoint.
#SBATCH --job-name=nlg-recipes
#SBATCH --nodes=2
#SBATCH --ntasks-per-node=1
#SBATCH --gpus-per-node=4
#SBATCH --cpus-per-task=16
#SBATCH --time=24:00:00
#SBATCH --requeue
set -euo pipefail

FIRST_NODE=$(scontrol show hostnames "$SLURM_JOB_NODELIST" | sed -n 1p)
export FIRST_NODE

# In single quotes, so that each machine fills in its own rank.
srun bash -c 'accelerate launch --config_file accelerate_configs/multi_node.yaml \
    --num_machines "$SLURM_NNODES" --num_processes "$((SLURM_NNODES * SLURM_GPUS_ON_NODE))" \
    --machine_rank "$SLURM_NODEID" --main_process_ip "$FIRST_NODE" "$@"' launch "$@"
