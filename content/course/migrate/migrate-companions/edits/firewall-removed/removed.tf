removed {
  from = random_uuid.firewall

  lifecycle {
    destroy = false
  }
}
