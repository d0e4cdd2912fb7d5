#!/bin/bash
#SBATCH --array=1-100
#SBATCH --cpus-per-task=32
#SBATCH --mem-per-cpu=256M
#SBATCH --time=12:00:00
#SBATCH --requeue
#SBATCH --open-mode=append
set -eu

# exec lets Slurm's SIGTERM reach fanout, which saves and exits. The requeued task then resumes.
exec fanout superqueens "$N" \
  --shard "$SLURM_ARRAY_TASK_ID/$SHARDS" \
  --checkpoint "superqueens-$N-$SLURM_ARRAY_TASK_ID.checkpoint" \
  --threads "$SLURM_CPUS_PER_TASK" \
  --log-every 10m
