removed {
  from = local_file.log
  lifecycle { destroy = false }
}
