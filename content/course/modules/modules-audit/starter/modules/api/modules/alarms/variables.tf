variable "service_id" {
  description = "Id of the API service to watch."
  type        = string
}
