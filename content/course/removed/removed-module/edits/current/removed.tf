removed {
  from = module.current
  lifecycle { destroy = false }
}
