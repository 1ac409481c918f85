output "port" {
  value = random_integer.port.result
}
