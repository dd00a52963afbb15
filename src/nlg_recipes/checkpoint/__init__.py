"""What a checkpoint holds, and finding and loading one."""
