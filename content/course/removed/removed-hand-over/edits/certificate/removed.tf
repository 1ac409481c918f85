removed {
  from = local_sensitive_file.certificate
  lifecycle { destroy = false }
}
