removed {
  from = local_file.cache

  lifecycle {
    destroy = false
  }
}

removed {
  from = local_file.ledger

  lifecycle {
    destroy = false
  }
}
