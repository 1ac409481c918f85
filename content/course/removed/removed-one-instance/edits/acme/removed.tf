removed {
  from = local_file.acme
  lifecycle { destroy = false }
}
