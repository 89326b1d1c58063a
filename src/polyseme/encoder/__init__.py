"""A transformer in ONNX that turns words in context into vectors."""
