output "url" {
  description = "Where the API is served."
  value       = "https://${var.domain}"
}
