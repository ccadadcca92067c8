"""The processes that run the lab's jobs.

`supervisor` starts one and times its jobs by the `logbook`, `process` is what runs inside it,
`keeper` sees that nothing outlives it, and `shipping` gets code and files to it. `cluster` runs
the supervisors under Dask.
"""
