removed {
  from = random_id.key

  lifecycle {
    destroy = false
  }
}
