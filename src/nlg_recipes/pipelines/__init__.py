"""What users call: the Realizer, the Planner, the Verbalizer and the Checker."""
