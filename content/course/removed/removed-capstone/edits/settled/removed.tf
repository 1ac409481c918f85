removed {
  from = local_file.report

  lifecycle {
    destroy = false
  }
}

removed {
  from = local_file.cache

  lifecycle {
    destroy = true
  }
}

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
