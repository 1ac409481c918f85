removed {
  from = random_integer.port

  lifecycle {
    destroy = false
  }
}
