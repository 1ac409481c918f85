output "name" {
  description = "Full name of the bucket."
  value       = random_id.bucket.hex
}
