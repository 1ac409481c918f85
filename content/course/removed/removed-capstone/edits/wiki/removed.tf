removed {
  from = local_file.wiki
  lifecycle { destroy = false }
}
