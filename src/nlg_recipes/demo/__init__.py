"""The playground: a Gradio page over the pipelines."""
