"""The catalogue of workloads, their manifests, and their programs."""
