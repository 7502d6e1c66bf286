"""What everybody may know, in types that hold nothing else."""
