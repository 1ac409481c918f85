{{ other }}

{{ block }}
