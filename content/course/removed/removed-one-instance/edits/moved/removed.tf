moved {
  from = local_file.bin["b"]
  to   = local_file.returns
}

removed {
  from = local_file.returns

  lifecycle {
    destroy = false
  }
}
