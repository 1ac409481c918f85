output "name" {
  description = "Full name of the certificate."
  value       = random_id.certificate.hex
}
