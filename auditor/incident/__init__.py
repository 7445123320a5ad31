"""Retrieval logs, and tracing an incident through them."""
