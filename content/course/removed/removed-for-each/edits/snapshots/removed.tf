removed {
  from = local_file.snapshot
  lifecycle { destroy = false }
}
