"""Generates capture, replay and dispatch from vk.xml, and compiles the kernels."""
