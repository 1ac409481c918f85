variable "domain" {
  description = "Host name that customers use."
  type        = string
}

variable "queue_id" {
  description = "Id of the queue that receives each sale."
  type        = string
}
